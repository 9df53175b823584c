// Lists every resource that Windows' own loader finds in a file, without running any of its code.
// A line holds the type, the name, the language and the bytes in hexadecimal, with tabs between.
#include <stdio.h>
#include <windows.h>

static void print_key(LPCWSTR key) {
  if (IS_INTRESOURCE(key)) printf("%u\t", (unsigned)(ULONG_PTR)key);
  else printf("%ls\t", key);
}

static BOOL CALLBACK print_resource(HMODULE file, LPCWSTR type, LPCWSTR name, WORD language, LONG_PTR unused) {
  // A game asks by name, which is a binary search, so this fails if the directory is out of order.
  HRSRC found = FindResourceExW(file, type, name, language);
  const unsigned char *bytes = found ? LockResource(LoadResource(file, found)) : NULL;
  if (!bytes) exit(3);
  print_key(type);
  print_key(name);
  printf("%u\t", language);
  for (DWORD at = 0, size = SizeofResource(file, found); at < size; at++) {
    putchar("0123456789abcdef"[bytes[at] >> 4]);
    putchar("0123456789abcdef"[bytes[at] & 15]);
  }
  putchar('\n');
  return TRUE;
}

static BOOL CALLBACK print_name(HMODULE file, LPCWSTR type, LPWSTR name, LONG_PTR unused) {
  return EnumResourceLanguagesW(file, type, name, print_resource, 0);
}

static BOOL CALLBACK print_type(HMODULE file, LPWSTR type, LONG_PTR unused) {
  return EnumResourceNamesW(file, type, print_name, 0);
}

int wmain(int count, wchar_t **arguments) {
  // "image" lays the sections out in memory, as when a game loads the file. "data" reads it flat.
  DWORD how = wcscmp(arguments[1], L"image") ? LOAD_LIBRARY_AS_DATAFILE : LOAD_LIBRARY_AS_IMAGE_RESOURCE;
  HMODULE file = LoadLibraryExW(arguments[2], NULL, how);
  if (!file) return 2;
  return EnumResourceTypesW(file, print_type, 0) ? 0 : 3;
}

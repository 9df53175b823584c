// Holds a file open until it is ended. With "read", others may still read it, as while a game runs.
// With "nothing" they may not, as while some editors and backup programs have it.
#include <stdio.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments) {
  DWORD sharing = wcscmp(arguments[1], L"read") ? 0 : FILE_SHARE_READ;
  HANDLE file = CreateFileW(arguments[2], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) return 2;
  puts("holding");
  fflush(stdout);
  Sleep(INFINITE);
}

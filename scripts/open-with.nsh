; Lists Segue under "Open with". electron-builder's own associations always take over the default.

!define SEGUE_CLASS "Segue.File"

!macro addOpenWith EXTENSION
  WriteRegStr SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "${SEGUE_CLASS}" ""
!macroend

!macro removeOpenWith EXTENSION
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "${SEGUE_CLASS}"
!macroend

!macro forEachExtension ACTION
  !insertmacro ${ACTION} glb
  !insertmacro ${ACTION} gltf
  !insertmacro ${ACTION} vrm
  !insertmacro ${ACTION} bbmodel
  !insertmacro ${ACTION} fmmodel
  !insertmacro ${ACTION} cat
  !insertmacro ${ACTION} dog
  !insertmacro ${ACTION} toy
  !insertmacro ${ACTION} clo
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\${SEGUE_CLASS}\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  !insertmacro forEachExtension addOpenWith
!macroend

!macro customUnInstall
  !insertmacro forEachExtension removeOpenWith
  DeleteRegKey SHELL_CONTEXT "Software\Classes\${SEGUE_CLASS}"
!macroend

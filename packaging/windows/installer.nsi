; The Windows installer. build_windows.py defines APP, ICON, OUT, VERSION and SUMMARY.
; It installs for one user, so it needs no administrator. Campaigns, backups and settings are kept elsewhere.

!ifdef WIDE
  Target amd64-unicode
!else
  Unicode true
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Sawbones"
!define TYPE "Sawbones.Campaign"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Sawbones.exe"

Name "Sawbones"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Sawbones"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Sawbones"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${SUMMARY}"
VIAddVersionKey LegalCopyright "The Sawbones authors"

; A program that is running cannot be opened for writing. Nothing is touched until it has been closed.
!macro WaitForClosed program
  ${Do}
    ${IfNot} ${FileExists} "$INSTDIR\${program}"
      ${Break}
    ${EndIf}
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Sawbones is running. Close it, and then try again." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what an installer put there, by name: a campaign that was saved in this folder stays.
!macro RemoveProgram
  !insertmacro WaitForClosed Sawbones.exe
  !insertmacro WaitForClosed sawbones-cli.exe
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\Sawbones.exe"
  Delete "$INSTDIR\sawbones-cli.exe"
  Delete "$INSTDIR\NOTICES.txt"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Sawbones.lnk" "$INSTDIR\Sawbones.exe"

  WriteRegStr HKCU "Software\Classes\.sawbones" "" "${TYPE}"
  WriteRegStr HKCU "Software\Classes\${TYPE}" "" "Sawbones campaign"
  WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" '"$INSTDIR\Sawbones.exe",0'
  WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"$INSTDIR\Sawbones.exe" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Sawbones"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\Sawbones.exe"
  WriteRegStr HKCU "${LISTING}" "Publisher" "The Sawbones authors"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Sawbones.lnk"
  ReadRegStr $0 HKCU "Software\Classes\.sawbones" ""
  ${If} $0 == "${TYPE}"
    DeleteRegKey HKCU "Software\Classes\.sawbones"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
SectionEnd

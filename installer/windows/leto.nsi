; Installs for the current user alone. installer/windows/package defines VERSION, FILES, REMOVALS, EDIT_PATH, ICON, OUTPUT.
Target amd64-unicode
Name Leto
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Leto ${VERSION}"

!define UNINSTALL_KEY Software\Microsoft\Windows\CurrentVersion\Uninstall\Leto
!define CLASSES Software\Classes
InstallDir "$LOCALAPPDATA\Programs\Leto"
InstallDirRegKey HKCU ${UNINSTALL_KEY} InstallLocation

VIProductVersion ${VERSION}.0
VIAddVersionKey /LANG=0 ProductName Leto
VIAddVersionKey /LANG=0 FileDescription "Leto Setup"
VIAddVersionKey /LANG=0 FileVersion ${VERSION}
VIAddVersionKey /LANG=0 LegalCopyright "The Leto contributors"

!include FileFunc.nsh
!include MUI2.nsh
!include Sections.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\leto.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP $(KeepsData)
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Programs ${LANG_ENGLISH} "Leto and letoctl"
LangString Programs ${LANG_SIMPCHINESE} "Leto 和 letoctl"
LangString AddToPath ${LANG_ENGLISH} "Add letoctl to your PATH"
LangString AddToPath ${LANG_SIMPCHINESE} "将 letoctl 加入 PATH"
LangString PathFailed ${LANG_ENGLISH} "Your PATH could not be changed."
LangString PathFailed ${LANG_SIMPCHINESE} "无法修改 PATH。"
LangString PlanType ${LANG_ENGLISH} "Leto plan"
LangString PlanType ${LANG_SIMPCHINESE} "Leto 计划"
LangString StillRunning ${LANG_ENGLISH} "Leto or letoctl is running. Close it, and try again."
LangString StillRunning ${LANG_SIMPCHINESE} "Leto 或 letoctl 正在运行。请关闭后重试。"
LangString KeepsData ${LANG_ENGLISH} "This removes Leto. Your store, drafts and settings stay in $LOCALAPPDATA\leto."
LangString KeepsData ${LANG_SIMPCHINESE} "将卸载 Leto。配置库、草稿和设置会保留在 $LOCALAPPDATA\leto。"

; A running program's file cannot be opened for writing. A silent run exits with 2.
!macro RequireClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(StillRunning) /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro EditPath ACTION
    InitPluginsDir
    File /oname=$PLUGINSDIR\edit_path.exe "${EDIT_PATH}"
    nsExec::Exec '"$PLUGINSDIR\edit_path.exe" ${ACTION} "$INSTDIR"'
    Pop $0
    ${If} $0 != 0
        MessageBox MB_OK|MB_ICONEXCLAMATION $(PathFailed) /SD IDOK
        SetErrorLevel 3
    ${EndIf}
!macroend

!macro RefreshFileTypes
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section $(Programs)
    SectionIn RO
    !insertmacro RequireClosed leto.exe
    !insertmacro RequireClosed letoctl.exe
    ; The version that is installed knows its own files.
    ReadRegStr $1 HKCU ${UNINSTALL_KEY} InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
        ExecWait '"$1\uninstall.exe" /S _?=$1' $0
        ${If} $0 = 2
            MessageBox MB_OK|MB_ICONEXCLAMATION $(StillRunning) /SD IDOK
            Abort
        ${EndIf}
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}

    SetOutPath $INSTDIR
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut /NoWorkingDir "$SMPROGRAMS\Leto.lnk" "$INSTDIR\leto.exe"

    WriteRegStr HKCU ${CLASSES}\.letoplan "" Leto.Plan
    WriteRegStr HKCU ${CLASSES}\Leto.Plan "" $(PlanType)
    WriteRegStr HKCU ${CLASSES}\Leto.Plan\DefaultIcon "" "$INSTDIR\leto.exe,0"
    WriteRegStr HKCU ${CLASSES}\Leto.Plan\shell\open\command "" '"$INSTDIR\leto.exe" -- "%1"'
    WriteRegStr HKCU ${CLASSES}\leto "" URL:Leto
    WriteRegStr HKCU ${CLASSES}\leto "URL Protocol" ""
    WriteRegStr HKCU ${CLASSES}\leto\DefaultIcon "" "$INSTDIR\leto.exe,0"
    WriteRegStr HKCU ${CLASSES}\leto\shell\open\command "" '"$INSTDIR\leto.exe" -- "%1"'
    !insertmacro RefreshFileTypes

    WriteRegStr HKCU ${UNINSTALL_KEY} DisplayName Leto
    WriteRegStr HKCU ${UNINSTALL_KEY} DisplayVersion ${VERSION}
    WriteRegStr HKCU ${UNINSTALL_KEY} DisplayIcon "$INSTDIR\leto.exe"
    WriteRegStr HKCU ${UNINSTALL_KEY} Publisher "The Leto contributors"
    WriteRegStr HKCU ${UNINSTALL_KEY} InstallLocation $INSTDIR
    WriteRegStr HKCU ${UNINSTALL_KEY} UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU ${UNINSTALL_KEY} QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU ${UNINSTALL_KEY} NoModify 1
    WriteRegDWORD HKCU ${UNINSTALL_KEY} NoRepair 1
SectionEnd

Section /o $(AddToPath) PathSection
    !insertmacro EditPath add
    WriteRegDWORD HKCU ${UNINSTALL_KEY} IsOnPath 1
SectionEnd

; /PATH ticks the option, and so does having chosen it for the installed version.
Function .onInit
    ReadRegDWORD $1 HKCU ${UNINSTALL_KEY} IsOnPath
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /PATH $0
    ${IfNot} ${Errors}
    ${OrIf} $1 = 1
        !insertmacro SelectSection ${PathSection}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro RequireClosed leto.exe
    !insertmacro RequireClosed letoctl.exe
    ReadRegDWORD $0 HKCU ${UNINSTALL_KEY} IsOnPath
    ${If} $0 = 1
        !insertmacro EditPath remove
    ${EndIf}
    ; File by file, since the user may keep others in the folder.
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Leto.lnk"

    ReadRegStr $0 HKCU ${CLASSES}\.letoplan ""
    ${If} $0 == Leto.Plan
        DeleteRegKey HKCU ${CLASSES}\.letoplan
    ${EndIf}
    DeleteRegKey HKCU ${CLASSES}\Leto.Plan
    DeleteRegKey HKCU ${CLASSES}\leto
    DeleteRegKey HKCU ${UNINSTALL_KEY}
    !insertmacro RefreshFileTypes
SectionEnd

if(WIN32)
    add_subdirectory(windows)
    return()
endif()

# Each program is an install component, and a Debian package, of its own name.
include(GNUInstallDirs)
add_subdirectory(reference)

set(programs letoctl letod)
if(LETO_DESKTOP)
    list(APPEND programs leto)
endif()
add_custom_target(installable ALL)
add_dependencies(installable ${programs})

set(share ${CMAKE_INSTALL_DATADIR})
foreach(program IN LISTS programs)
    set(made ${CMAKE_CURRENT_BINARY_DIR}/${program})
    configure_file(debian/changelog.in ${program}.changelog @ONLY)
    add_custom_command(OUTPUT ${made}.1.gz ${made}.bash ${made}.zsh ${made}.changelog.gz
        COMMAND write_reference ${program}
        COMMAND gzip -9nkf ${made}.1 ${made}.changelog
        DEPENDS write_reference ${made}.changelog)
    add_custom_target(${program}_manual DEPENDS ${made}.1.gz)
    add_dependencies(installable ${program}_manual)

    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${program})
    install(TARGETS ${program} BUNDLE DESTINATION .)
    install(FILES ${made}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${made}.bash DESTINATION ${share}/bash-completion/completions RENAME ${program})
    install(FILES ${made}.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _${program})
    install(FILES ${made}.changelog.gz DESTINATION ${share}/doc/${program} RENAME changelog.gz)
    install(FILES debian/copyright DESTINATION ${share}/doc/${program})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${share}/doc/${program}/manual)
endforeach()

install(FILES systemd/letod.service DESTINATION lib/systemd/system COMPONENT letod)
if(LETO_DESKTOP)
    install(FILES desktop/leto.desktop DESTINATION ${share}/applications COMPONENT leto)
    install(FILES desktop/app.leto.Leto.metainfo.xml DESTINATION ${share}/metainfo COMPONENT leto)
    install(FILES desktop/leto.xml DESTINATION ${share}/mime/packages COMPONENT leto)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/leto.svg DESTINATION ${share}/icons/hicolor/scalable/apps
        COMPONENT leto)
endif()

include(debian/Packages.cmake)

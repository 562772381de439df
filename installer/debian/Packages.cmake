set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The Leto contributors <maintainers@leto.invalid>" CACHE STRING
    "Who answers for the Debian packages")
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# Libraries are found from the programs. Qt loads its plugins while it runs, so those are named here. Its TLS plugin
# comes with libqt6network6, and loads libssl in turn.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(qt_plugins libssl3)

set(CPACK_DEBIAN_LETO_PACKAGE_NAME leto)
set(CPACK_DEBIAN_LETO_PACKAGE_DEPENDS
    "${qt_plugins}, qt6-qpa-plugins, qt6-translations-l10n, fonts-dejavu-core")
set(CPACK_DEBIAN_LETO_PACKAGE_RECOMMENDS "ca-certificates, fonts-wqy-microhei | fonts-noto-cjk, letoctl, shared-mime-info")
set(CPACK_DEBIAN_LETO_PACKAGE_SUGGESTS "git, qt6-wayland")
set(CPACK_DEBIAN_LETO_DESCRIPTION "This package holds the window. Edit many rows in a table, read the
difference, and release it as one change, on a local store or on a server.")

set(CPACK_DEBIAN_LETOCTL_PACKAGE_NAME letoctl)
set(CPACK_DEBIAN_LETOCTL_PACKAGE_DEPENDS "${qt_plugins}")
set(CPACK_DEBIAN_LETOCTL_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_LETOCTL_PACKAGE_SUGGESTS git)
set(CPACK_DEBIAN_LETOCTL_DESCRIPTION "This package holds the command line, which reads, edits, compares and
releases configuration from scripts and pipelines. It needs no display.")

set(CPACK_DEBIAN_LETOD_PACKAGE_NAME letod)
set(CPACK_DEBIAN_LETOD_PACKAGE_DEPENDS "${qt_plugins}, adduser, libldap-common")
set(CPACK_DEBIAN_LETOD_PACKAGE_RECOMMENDS "ca-certificates, letoctl")
set(CPACK_DEBIAN_LETOD_DESCRIPTION "This package holds the server, which shares one store with a team and
delivers its releases to applications over HTTP, and its systemd service.")
set(CPACK_DEBIAN_LETOD_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_LIST_DIR}/postinst ${CMAKE_CURRENT_LIST_DIR}/prerm ${CMAKE_CURRENT_LIST_DIR}/postrm)

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "configuration centre with a desktop editor")
include(CPack)

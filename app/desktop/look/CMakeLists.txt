leto_add_library(leto_look leto_formats Qt6::Widgets Qt6::Svg)
target_link_libraries(leto_look PRIVATE Qt6::DBus)
target_sources(leto_look PRIVATE ${PROJECT_SOURCE_DIR}/resources/icons/icons.qrc)

# Found as a program, since Debian has the CMake package of the Linguist tools only together with Qt Designer.
find_program(LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
set(source ${PROJECT_SOURCE_DIR}/resources/translations/leto_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/leto_zh_CN.qm)
add_custom_command(OUTPUT ${compiled} COMMAND ${LRELEASE} -silent ${source} -qm ${compiled} DEPENDS ${source})
qt_add_resources(leto_look translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})

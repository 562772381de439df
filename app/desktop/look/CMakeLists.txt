leto_add_library(leto_look leto_formats Qt6::Widgets Qt6::Svg)
target_sources(leto_look PRIVATE ${PROJECT_SOURCE_DIR}/resources/icons/icons.qrc)

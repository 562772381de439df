leto_add_library(leto_document leto_text PkgConfig::Yaml PkgConfig::Expat)
target_link_libraries(leto_document PRIVATE PkgConfig::Toml)

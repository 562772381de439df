leto_add_library(leto_document leto_text PkgConfig::Yaml PkgConfig::Expat)

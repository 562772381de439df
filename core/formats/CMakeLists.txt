leto_add_library(leto_formats leto_model PkgConfig::Yaml PkgConfig::Expat)

leto_add_library(leto_formats leto_model leto_secrets leto_platform Iconv::Iconv PkgConfig::Yaml PkgConfig::Expat)

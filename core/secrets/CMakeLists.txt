leto_add_library(leto_secrets leto_model PkgConfig::Sodium)

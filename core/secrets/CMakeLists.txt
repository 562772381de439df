leto_add_library(leto_secrets leto_model leto_document PkgConfig::Sodium)

leto_add_library(leto_importer leto_client PkgConfig::Zip)

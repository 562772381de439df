leto_add_library(leto_guard leto_model PkgConfig::Re2)

leto_add_library(leto_background leto_service Qt6::Network)

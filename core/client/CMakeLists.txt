leto_add_library(leto_client leto_service leto_background leto_compare leto_wire Qt6::Network)

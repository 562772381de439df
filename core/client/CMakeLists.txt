leto_add_library(leto_client leto_service leto_background leto_compare leto_wire Qt6::Network)
# Part of this target, since it builds on Backend and connectBackend() makes it.
file(GLOB apollo CONFIGURE_DEPENDS apollo/*.cpp apollo/*.h)
target_sources(leto_client PRIVATE ${apollo})

leto_add_library(leto_service leto_guard leto_store leto_formats leto_lifecycle)
# Part of this target, since it builds on the service's inner functions.
file(GLOB open_api CONFIGURE_DEPENDS open_api/*.cpp open_api/*.h)
target_sources(leto_service PRIVATE ${open_api})

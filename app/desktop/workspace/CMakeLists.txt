leto_add_library(leto_workspace leto_client leto_formats leto_lifecycle Qt6::Concurrent Qt6::Gui)

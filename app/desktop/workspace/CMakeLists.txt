leto_add_library(leto_workspace leto_client leto_formats leto_search leto_lifecycle leto_secrets Qt6::Concurrent Qt6::Gui)

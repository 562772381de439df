leto_add_library(leto_page leto_model Qt6::Widgets)

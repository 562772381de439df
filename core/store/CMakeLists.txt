leto_add_library(leto_store leto_model leto_platform Qt6::Sql)

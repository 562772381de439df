leto_add_library(leto_store leto_model Qt6::Sql)

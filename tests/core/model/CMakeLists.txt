leto_add_tests(test_model leto_model)

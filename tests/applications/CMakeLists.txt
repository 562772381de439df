add_test(NAME applications.prepare COMMAND ${PROJECT_SOURCE_DIR}/tests/interop/prepare.sh java-spring-cloud)
set_tests_properties(applications.prepare PROPERTIES FIXTURES_SETUP spring_cloud)

leto_add_server_scripts(applications)
set_tests_properties(applications.spring_client PROPERTIES FIXTURES_REQUIRED spring_cloud)

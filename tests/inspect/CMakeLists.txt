troupe_tests(inspect LINKS troupe::inspect troupe::bake troupe::collision test_json)

get_target_property(has_server troupe_inspect TROUPE_HAS_SERVER)
if(NOT has_server)
    set_source_files_properties(client.cpp server_test.cpp live_test.cpp living_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

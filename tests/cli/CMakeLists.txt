if(NOT TARGET troupe)
    return()
endif()

troupe_tests(cli LINKS test_json troupe::core)
add_dependencies(cli_tests troupe)
target_compile_definitions(cli_tests PRIVATE
    TROUPE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:troupe>" TROUPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
set_source_files_properties(batch_test.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_SCRIPTS="${PROJECT_SOURCE_DIR}/scripts")

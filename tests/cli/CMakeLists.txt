if(NOT TARGET troupe)
    return()
endif()

troupe_tests(cli LINKS test_json)
add_dependencies(cli_tests troupe)
target_compile_definitions(cli_tests PRIVATE
    TROUPE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:troupe>" TROUPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

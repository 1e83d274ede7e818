if(NOT TARGET troupe)
    return()
endif()
find_package(nlohmann_json REQUIRED)

troupe_tests(cli LINKS nlohmann_json::nlohmann_json)
add_dependencies(cli_tests troupe)
target_compile_definitions(cli_tests PRIVATE
    TROUPE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:troupe>" TROUPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

if(NOT TARGET troupe_commands)
    return()
endif()

troupe_tests(formats LINKS troupe_commands)
target_compile_definitions(formats_tests PRIVATE TROUPE_FORMATS="${CMAKE_CURRENT_SOURCE_DIR}")

# The page's tests are in web/tests. A sanitizer would only slow them: inspect_tests has the server under those.
get_target_property(has_server troupe_inspect TROUPE_HAS_SERVER)
if(NOT has_server OR NOT TARGET troupe OR TROUPE_SANITIZE)
    return()
endif()

file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/web/tests/*.test.ts")
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME web.${name} COMMAND "${NPM_PROGRAM}" test --silent -- "${file}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/web")
    # With no GPU, Chromium draws on every core.
    set_tests_properties(web.${name} PROPERTIES ENVIRONMENT "TROUPE=$<TARGET_FILE:troupe>" RUN_SERIAL ON TIMEOUT 600)
endforeach()

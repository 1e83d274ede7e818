# Troupe as others get it, outside the checkout. Each case of package_test.sh is a test.
if(NOT TROUPE_INSTALL OR TROUPE_SANITIZE OR NOT TARGET troupe)
    return()
endif()

set(cases archive)
if(NOT BUILD_SHARED_LIBS)
    list(APPEND cases fetched)
    if(EXISTS /etc/debian_version)
        list(APPEND cases deb)
    endif()
endif()
foreach(case IN LISTS cases)
    add_test(NAME package.${case}
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh" ${case} "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(package.${case} PROPERTIES
        ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}" TIMEOUT 1800 RUN_SERIAL ON)
endforeach()

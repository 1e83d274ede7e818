# cmake -P cmake/WebPackages.cmake: installs the page's packages in web/node_modules, unless they are there.
cmake_minimum_required(VERSION 3.22)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(stamp "${root}/web/node_modules/.installed")
file(LOCK "${root}/web/.lock") # Several presets may be building.
file(SHA256 "${root}/web/package-lock.json" wanted)
if(EXISTS "${stamp}")
    file(READ "${stamp}" installed)
endif()
if(NOT installed STREQUAL wanted)
    find_program(npm npm REQUIRED)
    execute_process(COMMAND "${npm}" ci --ignore-scripts --no-audit --no-fund --loglevel=error
        WORKING_DIRECTORY "${root}/web" RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "npm could not install the page's packages. -DTROUPE_INSPECTOR=OFF builds without the page.")
    endif()
    file(WRITE "${stamp}" "${wanted}")
endif()

troupe_module(inspect GROUP plugins
    USES core nav motion sense query combat spawn brain society nodes world play exchange
    LINKS Zstd::Zstd Threads::Threads)

find_program(NPM_PROGRAM npm)
if(NOT TROUPE_INSPECTOR)
    set(absence "this Troupe was built with TROUPE_INSPECTOR=OFF, and so has no page")
elseif(NOT NPM_PROGRAM)
    set(absence "this Troupe was built without Node.js, and so has no page")
    message(WARNING "npm was not found, so the inspector is left out. TROUPE_INSPECTOR=OFF says that this is meant.")
endif()
if(DEFINED absence)
    file(GLOB server server/*.cpp)
    set_source_files_properties(${server} PROPERTIES HEADER_FILE_ONLY ON)
    target_compile_definitions(troupe_inspect PRIVATE TROUPE_NO_SERVER="${absence}")
    return()
endif()
set_target_properties(troupe_inspect PROPERTIES TROUPE_HAS_SERVER ON)

find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json REQUIRED)
# They are only headers, so an installed Troupe does not need them.
target_link_libraries(troupe_inspect PRIVATE
    $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(WIN32)
    target_link_libraries(troupe_inspect PRIVATE ws2_32 mswsock)
endif()

# The page is compiled into the library, so it is wherever the program is.
set(web "${PROJECT_SOURCE_DIR}/web")
set(page "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${web}/src/*")
add_custom_command(OUTPUT "${page}"
    COMMAND "${CMAKE_COMMAND}" -P "${PROJECT_SOURCE_DIR}/cmake/WebPackages.cmake"
    COMMAND "${CMAKE_COMMAND}" -E env "TROUPE_PAGE_FILE=${page}" "${NPM_PROGRAM}" run --silent build
    DEPENDS ${page_sources} "${web}/index.html" "${web}/package-lock.json" "${web}/vite.config.ts" "${web}/tools/embed.ts"
    WORKING_DIRECTORY "${web}"
    COMMENT "Building the page"
    VERBATIM)
# A target of its own, or no other file of the library could be compiled before the page is built.
add_library(troupe_page OBJECT EXCLUDE_FROM_ALL "${page}")
target_include_directories(troupe_page PRIVATE server)
target_sources(troupe_inspect PRIVATE $<TARGET_OBJECTS:troupe_page>)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(troupe_page PRIVATE -Wno-overlength-strings)
    # They wait for sockets, and optimising them doubles the time that they take to compile.
    set_source_files_properties(server/web_server.cpp server/orders.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
if(TROUPE_SANITIZE MATCHES thread)
    # Asio's fences, which ThreadSanitizer cannot follow, only repeat what its locks ensure.
    target_compile_definitions(troupe_inspect PRIVATE BOOST_ASIO_DISABLE_FENCED_BLOCK)
endif()

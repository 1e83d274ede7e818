troupe_module(scenario GROUP plugins
    USES core nav motion sense query combat spawn brain society nodes world level bake collision exchange script
    LINKS fmt::fmt tomlplusplus::tomlplusplus)
set_source_files_properties(bake_cache.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}")

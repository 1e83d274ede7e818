# Debian 12 has Embree 3, and newer distributions have 4. The source prefers 4 by the same test.
find_path(embree4_INCLUDE_DIR embree4/rtcore.h)
if(embree4_INCLUDE_DIR)
    troupe_find_library(Embree::Embree HEADER embree4/rtcore.h LIBRARY embree4 PACKAGE libembree-dev)
else()
    troupe_find_library(Embree::Embree HEADER embree3/rtcore.h LIBRARY embree3 PACKAGE libembree-dev)
endif()

troupe_module(collision GROUP plugins USES core LINKS Embree::Embree)

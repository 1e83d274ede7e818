# Detour itself makes the tiles that the tests read.
troupe_find_library(Recast::Detour HEADER recastnavigation/DetourNavMesh.h LIBRARY Detour PACKAGE librecast-dev)

troupe_tests(exchange LINKS troupe::exchange troupe::level Recast::Detour)

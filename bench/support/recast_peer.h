// The peer's navmesh: Recast's standard tiled pipeline, feeding Detour.
#pragma once

#include <troupe/bake/bake.h>

#include <recastnavigation/DetourNavMesh.h>

#include <memory>

namespace troupe::bench {

struct PeerMeshDeleter {
    void operator()(dtNavMesh* mesh) const { dtFreeNavMesh(mesh); }
};
using PeerMesh = std::unique_ptr<dtNavMesh, PeerMeshDeleter>;

inline constexpr unsigned short peer_closed_flag = 2;

/// With the def's agent and cell, 32 m tiles, watershed regions, a detail mesh and a BV tree, on one thread. The other
/// settings are the usual ones of Recast's documentation. The def's areas are numbered from 1, and their volumes'
/// corners must be in order. Open polygons have the flag 1. Throws if Recast fails.
PeerMesh bake_with_recast(const Geometry& geometry, const bake::BakeDef& def);

} // namespace troupe::bench

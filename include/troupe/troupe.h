// Everything in troupe::world: navmeshes, paths, behaviours and the world that runs them.
#pragma once

#include <troupe/brain/compile.h>
#include <troupe/core/files.h>
#include <troupe/core/jobs.h>
#include <troupe/nav/path.h>
#include <troupe/nodes/actor.h>
#include <troupe/nodes/nodes.h>
#include <troupe/world/world.h>

// Cutting obstacles into tiles.
#pragma once

#include <troupe/nav/detail/carve.h>

// What the records of a recording hold.
#pragma once

#include "answers.h"
#include "frames/frame.h"

#include <troupe/core/archive.h>
#include <troupe/inspect/recording.h>

#include <map>

namespace troupe::inspect {

struct Head {
    Origin origin{};
    Stage stage{};
    NavMesh mesh{};
    Bytes save{};
};

void write_head(const Head& head, Writer& writer);
Result<Head> read_head(ByteView content);

/// A version of the navmesh other than the head's.
struct MeshVersion {
    std::uint64_t fingerprint = 0;
    NavMeshEdit edit{};

    void fields(auto& f) {
        f("fingerprint", fingerprint);
        f("edit", edit);
    }
};

/// What it takes to run one tick again, and to tell whether that came out the same.
struct Proof {
    Inputs inputs{};
    Answers answers{};
    std::uint64_t hash = 0;
    std::vector<std::uint16_t> digests{}; ///< For each of the cast, the low bits of its FacultyHashes.
    Bytes save{};                         ///< Only if the world did not get here by one step.

    void fields(auto& f) {
        f("inputs", inputs);
        f("answers", answers);
        f("hash", hash);
        f("digests", digests);
        f("save", save);
    }
};

std::vector<std::uint16_t> digests_of(World& world, std::span<const AgentId> cast, Writer& scratch);

using TreeSheets = std::map<std::string, Shared<TreeSheet>, std::less<>>;

/// Leaves out the parts that `before` has too. A key frame follows an empty one.
void write_frame(const Frame& frame, const Frame& before, Writer& writer);
Frame read_frame(Reader& reader, const Frame& before, const TreeSheets& trees);

} // namespace troupe::inspect

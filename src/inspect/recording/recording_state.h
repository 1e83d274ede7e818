// An open recording, which is a tape.
#pragma once

#include "codec.h"
#include "records.h"

#include <list>

namespace troupe::inspect {

struct Recording::State final : Tape {
    /// The frames from one key frame to the next.
    struct Run {
        std::size_t first = 0;
        std::vector<Shared<Frame>> frames{};
        std::size_t weight = 0;
    };

    State(std::string_view file_path, RecordReader records, Head file_head);

    Shared<Stage> stage() const override { return shared_stage; }
    std::size_t begin() const override { return 0; }
    std::size_t end() const override { return frames.size(); }
    Shared<Frame> frame(std::size_t index) override;
    NavMesh mesh_of(const Frame& frame) override;

    Result<void> read_assets();
    /// `before` is the frame before it, which has just been read, unless this is a key frame. `proof` may be null.
    Result<Shared<Frame>> read(std::size_t index, const Shared<Frame>& before, Proof* proof);

    std::string path;
    RecordReader file;
    Head head;
    Shared<Stage> shared_stage;
    std::string flaw;
    std::vector<Record> frames;
    TreeSheets trees;
    std::map<std::uint64_t, Record> meshes;
    NavMesh last_mesh;
    std::list<Run> runs; ///< The one that was used last comes first.
};

} // namespace troupe::inspect

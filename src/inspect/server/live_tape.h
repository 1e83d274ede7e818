// The last minutes of a live world.
#pragma once

#include "frames/frame.h"

#include <deque>

namespace troupe::inspect {

class LiveTape final : public Tape {
public:
    explicit LiveTape(Shared<Stage> stage) : stage_(std::move(stage)) {}

    /// One of the same tick as the last takes its place.
    void add(const Shared<Frame>& frame) {
        if (!frames_.empty() && frames_.back()->tick == frame->tick) {
            weight_ -= frames_.back()->weight();
            frames_.pop_back();
        }
        frames_.push_back(frame);
        weight_ += frame->weight();
        for (; frames_.size() > max_frames || (frames_.size() > 1 && weight_ > max_bytes); ++begin_) {
            weight_ -= frames_.front()->weight();
            frames_.pop_front();
        }
    }

    Shared<Stage> stage() const override { return stage_; }
    std::size_t begin() const override { return begin_; }
    std::size_t end() const override { return begin_ + frames_.size(); }
    Shared<Frame> frame(std::size_t index) override {
        return index >= begin_ && index < end() ? frames_[index - begin_] : nullptr;
    }
    NavMesh mesh_of(const Frame& frame) override { return frame.mesh.value_or(NavMesh{}); }

private:
    static constexpr std::size_t max_frames = 3600;
    static constexpr std::size_t max_bytes = std::size_t{128} << 20;

    Shared<Stage> stage_;
    std::deque<Shared<Frame>> frames_;
    std::size_t begin_ = 0;
    std::size_t weight_ = 0;
};

} // namespace troupe::inspect

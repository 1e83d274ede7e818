// The only file that includes Boost.Beast, which is slow to compile.
#include "web_server.h"

#include "guards.h"
#include "page_files.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include <map>
#include <thread>

namespace troupe::inspect {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Tcp = asio::ip::tcp;
using Request = http::request<http::empty_body>;
using namespace std::chrono_literals;

constexpr auto patience = 10s;        // With a request, a response, or the start or the end of a WebSocket.
constexpr auto longest_silence = 30s; // A ping goes out halfway.
constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string_view view(beast::string_view text) { return {text.data(), text.size()}; }

class Connection;

/// What connections share. All of it belongs to the server's thread.
struct House {
    /// Lets every client have what is new.
    void serve_all();

    std::unique_ptr<Site> site;
    std::string token = make_token();
    std::map<ClientId, Connection*> connections{}; ///< The oldest first.
    ClientId last_id = 0;
};

/// One request and its response, or else a WebSocket. Its pending handlers keep it alive.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(House& house, Tcp::socket socket) : house_(house), id_(++house.last_id), socket_(std::move(socket)) {
        house_.connections[id_] = this;
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { house_.connections.erase(id_); }

    void start() {
        beast::error_code ignored;
        // NOLINTNEXTLINE(bugprone-unused-return-value): it repeats `ignored`.
        stream().socket().set_option(Tcp::no_delay{true}, ignored);
        stream().expires_after(patience);
        http::async_read(stream(), buffer_, parser_, then(&Connection::answer));
    }

    void write_next() {
        if (!has_joined_ || packet_) return;
        packet_ = house_.site->next(id_);
        if (packet_) socket_.async_write(asio::buffer(*packet_), then(&Connection::finish_writing));
    }

    /// Whether it has shown the secret.
    bool is_trusted() const { return is_trusted_; }
    void drop() {
        leave();
        house_.connections.erase(id_);
        stream().close();
    }

private:
    /// One type for all handlers, so that Beast's templates are compiled once.
    struct Handler {
        std::shared_ptr<Connection> connection;
        void (Connection::*next)();

        void operator()(beast::error_code failure, std::size_t /*bytes*/ = 0) const {
            failure ? connection->drop() : ((*connection).*next)();
        }
    };

    Handler then(void (Connection::*next)()) { return {shared_from_this(), next}; }
    beast::tcp_stream& stream() { return socket_.next_layer(); }

    void answer() {
        const Request& request = parser_.get();
        const Verdict verdict = judge(view(request[http::field::host]), view(request[http::field::origin]),
                                      view(request.target()), house_.token);
        if (!verdict.refusal.empty()) return respond(http::status::forbidden, verdict.refusal);
        is_trusted_ = true;
        if (request.method() != http::verb::get)
            return respond(http::status::method_not_allowed, "Only GET is served.");
        if (verdict.path == "socket" && websocket::is_upgrade(request)) return upgrade();
        const std::span<const PageFile> files = page_files();
        const auto file = std::ranges::find(files, verdict.path.empty() ? "index.html" : verdict.path, &PageFile::path);
        if (file == files.end()) return respond(http::status::not_found, "The page has no such file.");
        response_.set(http::field::content_encoding, "gzip");
        respond(http::status::ok, file->gzipped, file->type);
    }

    void respond(http::status status, std::string_view body, std::string_view type = "text/plain; charset=utf-8") {
        response_.result(status);
        response_.set(http::field::content_type, beast::string_view{type.data(), type.size()});
        response_.set(http::field::cache_control, "no-store");
        response_.set("Content-Security-Policy", content_policy);
        response_.set("Referrer-Policy", "no-referrer");
        response_.set("X-Content-Type-Options", "nosniff");
        response_.keep_alive(false);
        response_.body() = {body.data(), body.size()};
        response_.prepare_payload();
        stream().expires_after(patience);
        http::async_write(stream(), response_, then(&Connection::drop));
    }

    void upgrade() {
        stream().expires_never();
        socket_.set_option(websocket::stream_base::timeout{patience, longest_silence, true});
        socket_.read_message_max(max_message_size);
        socket_.auto_fragment(false);
        socket_.binary(true);
        socket_.async_accept(parser_.get(), then(&Connection::join));
    }

    void join() {
        has_joined_ = true;
        house_.site->join(id_);
        read_next();
    }

    void leave() {
        if (!std::exchange(has_joined_, false)) return;
        house_.site->leave(id_);
        house_.serve_all();
    }

    void read_next() {
        house_.serve_all();
        buffer_.clear();
        socket_.async_read(buffer_, then(&Connection::finish_reading));
    }

    void finish_reading() {
        if (!has_joined_) return;
        if (!rate_.admit(std::chrono::steady_clock::now())) {
            leave();
            return socket_.async_close({websocket::close_code::policy_error, "too many messages"},
                                       then(&Connection::drop));
        }
        house_.site->receive(id_, {static_cast<const char*>(buffer_.data().data()), buffer_.size()});
        read_next();
    }

    void finish_writing() {
        packet_.reset();
        write_next();
    }

    House& house_;
    ClientId id_;
    websocket::stream<beast::tcp_stream, false> socket_;
    beast::flat_buffer buffer_;
    http::request_parser<http::empty_body> parser_;
    http::response<http::span_body<const char>> response_;
    std::optional<std::string> packet_; // Under way.
    RateLimit rate_;
    bool is_trusted_ = false;
    bool has_joined_ = false;
};

void House::serve_all() {
    site->refresh();
    for (const auto& [id, connection] : connections) connection->write_next();
}

class WebServer final : public Server {
public:
    explicit WebServer(std::unique_ptr<Site> site) : house_{std::move(site)} {}
    ~WebServer() override {
        context_.stop();
        if (thread_.joinable()) thread_.join();
    }

    Result<void> start(int port) {
        const Tcp::endpoint place{asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)};
        beast::error_code failure;
        // NOLINTBEGIN(bugprone-unused-return-value): it repeats `failure`, and later versions of Asio return nothing.
        acceptor_.open(place.protocol(), failure);
#ifndef _WIN32 // There it would let two programs have one port.
        if (!failure) acceptor_.set_option(Tcp::acceptor::reuse_address{true}, failure);
#endif
        if (!failure) acceptor_.bind(place, failure);
        if (!failure) acceptor_.listen(Tcp::acceptor::max_listen_connections, failure);
        // NOLINTEND(bugprone-unused-return-value)
        if (failure == asio::error::address_in_use)
            return Error{"port " + std::to_string(port) +
                         " is taken by another program; choose another, or 0 for any that is free"};
        if (failure) return Error{"cannot listen on port " + std::to_string(port) + ": " + failure.message()};
        url_ =
            "http://127.0.0.1:" + std::to_string(acceptor_.local_endpoint(failure).port()) + "/" + house_.token + "/";
        accept_next();
        thread_ = std::thread{[this] { work(); }};
        return {};
    }

    const std::string& url() const override { return url_; }

    void wake() override {
        if (is_woken_.exchange(true)) return;
        asio::post(context_, [this] {
            is_woken_ = false;
            house_.serve_all();
        });
    }

private:
    // Whatever goes wrong here, such as a lack of memory for a page, must not end the game.
    void work() {
        while (!context_.stopped()) {
            try {
                context_.run();
            } catch (const std::exception&) {
                for (const auto& [id, connection] : std::exchange(house_.connections, {})) connection->drop();
            }
        }
    }

    void accept_next() {
        acceptor_.async_accept([this](beast::error_code failure, Tcp::socket socket) {
            if (failure) {
                rest_.expires_after(100ms);
                return rest_.async_wait([this](beast::error_code) { accept_next(); });
            }
            accept_next();
            if (make_room()) std::make_shared<Connection>(house_, std::move(socket))->start();
        });
    }

    // Strangers who hold connections open cannot keep the page out.
    bool make_room() const {
        if (house_.connections.size() < max_connections) return true;
        const auto stranger =
            std::ranges::find_if(house_.connections, [](const auto& one) { return !one.second->is_trusted(); });
        if (stranger == house_.connections.end()) return false;
        stranger->second->drop();
        return true;
    }

    House house_; // Before the context, whose handlers hold the connections.
    asio::io_context context_{1};
    Tcp::acceptor acceptor_{context_};
    asio::steady_timer rest_{context_};
    std::string url_;
    std::atomic<bool> is_woken_ = false;
    std::thread thread_;
};

} // namespace

Result<std::unique_ptr<Server>> serve(std::unique_ptr<Site> site, int port) {
    auto server = std::make_unique<WebServer>(std::move(site));
    if (const auto started = server->start(port); !started) return started.error();
    return std::unique_ptr<Server>{std::move(server)};
}

} // namespace troupe::inspect

#include "core/protocols/replies/replies.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>
#include <zlib.h>

#include <future>
#include <random>

namespace leto::test {

class RepliesTest : public QObject {
    Q_OBJECT

    static std::string linesOf(std::size_t count, unsigned seed)
    {
        std::mt19937 random(seed);
        std::string text;
        for (std::size_t i = 0; i < count; ++i)
            text += "\"key." + std::to_string(i) + "\":\"" + std::to_string(random()) + "\",";
        return text;
    }

    static std::string bytesOf(const http::Response &response)
    {
        std::string bytes = response.lead;
        for (const std::string_view piece : *response.pieces)
            bytes += piece;
        return bytes + response.tail;
    }

    /// Empty unless the stream is whole and its checksum right.
    static std::string gunzip(std::string bytes, std::size_t size)
    {
        std::string text(size + 1, ' ');
        z_stream stream{};
        inflateInit2(&stream, MAX_WBITS + 16);
        stream.next_in = reinterpret_cast<Bytef *>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        stream.next_out = reinterpret_cast<Bytef *>(text.data());
        stream.avail_out = static_cast<uInt>(text.size());
        const bool isWhole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
        text.resize(isWhole ? stream.total_out : 0);
        inflateEnd(&stream);
        return text;
    }

    static Result<ReplyBodyPtr> render(Replies &replies, unsigned seed)
    {
        std::promise<Result<ReplyBodyPtr>> done;
        replies.render({std::to_string(seed), "1"}, {true, [seed] { return linesOf(20'000, seed); }},
                       [&](const Result<ReplyBodyPtr> &body) { done.set_value(body); });
        return done.get_future().get();
    }

private slots:
    void anyLeadAndBodyComeBackFromGzip()
    {
        const auto pool = std::make_shared<PiecePool>();
        QVERIFY(rc::check([&](const std::string &lead, const std::string &middle, unsigned seed) {
            std::string text = linesOf(*rc::gen::inRange<std::size_t>(1, 9000), seed % 3);
            text.insert(*rc::gen::inRange<std::size_t>(0, text.size()), middle);
            const auto body = std::make_shared<ReplyBody>(pool->cut(text));
            body->compress();
            for (const bool asGzip : {false, true}) {
                http::Response response{.lead = lead};
                body->attachTo(response, asGzip);
                const std::string sent = bytesOf(response);
                RC_ASSERT(sent.size() == response.size());
                RC_ASSERT((asGzip ? gunzip(sent, lead.size() + text.size()) : sent) == lead + text);
            }
        }));
        QCOMPARE(pool->bytes(), 0U);
    }

    void textsThatDifferInOneKeyShareTheRest()
    {
        const auto pool = std::make_shared<PiecePool>();
        const std::string text = linesOf(200'000, 1);
        const PiecePool::Cut whole = pool->cut(text);
        for (const std::size_t place : {std::size_t{0}, text.size() / 3, text.size()})
            QVERIFY(pool->cut(std::string(text).insert(place, "\"own\":\"1\",")).newBytes < whole.newBytes / 20);
    }

    void slowClientsCannotHoldMoreThanTheBudget()
    {
        Metrics metrics;
        Replies replies(metrics, 2'000'000);
        std::vector<ReplyBodyPtr> held;
        Result<ReplyBodyPtr> body = render(replies, 0);
        for (unsigned seed = 1; body && seed < 100; body = render(replies, seed++))
            held.push_back(*body);
        QVERIFY(held.size() >= 4 && held.size() < 9);
        QCOMPARE(body.error().kind, ErrorKind::Busy);
        held.clear();
        QVERIFY(render(replies, 100));
    }

    void gzipGoesOnlyToThoseWhoAcceptIt()
    {
        for (const auto &[header, accepts] : std::initializer_list<std::pair<const char *, bool>>{
                 {"gzip", true}, {"br, GZip;q=0.5", true}, {"gzip;q=0", false}, {"identity", false}, {"", false}}) {
            http::Request request;
            request.headers.emplace_back("Accept-Encoding", header);
            QCOMPARE(request.acceptsGzip(), accepts);
        }
    }
};

LETO_TEST(RepliesTest)

} // namespace leto::test

#include "replies_test.moc"

#include "core/client/git/repository.h"

#include "core/platform/process.h"

namespace leto::git {

Repository::Repository(const Settings &settings, Program::Progress progress, std::function<void()> onMove)
    : m_program(settings), m_host(m_program, std::move(progress)), m_onMove(std::move(onMove))
{
}

Tree::Ptr Repository::tree()
{
    const std::scoped_lock lock(m_mutex);
    return m_tree;
}

const CommitLog::Ptr &Repository::log()
{
    if (!m_log)
        m_log = CommitLog::load(settings());
    return m_log;
}

Result<Tree::Ptr> Repository::known()
{
    if (Tree::Ptr last = tree())
        return last;
    return recentOrOffline();
}

Result<Tree::Ptr> Repository::recent()
{
    const std::scoped_lock lock(m_updating);
    return m_asked && Clock::now() - *m_asked < settings().listingAge ? tree() : refresh();
}

Result<Tree::Ptr> Repository::recentOrOffline()
{
    // The feed keeps trying, so a reader need not wait for another failure.
    if (settings().readsOffline && !m_host.isReachable() && tree())
        return tree();
    const std::scoped_lock lock(m_updating);
    // A window reads again when it gets the focus, as it does when a credential helper's prompt has been cancelled.
    if (m_refusal && Clock::now() - m_refusal->first < std::chrono::seconds(3))
        return Failure(m_refusal->second);
    Result<Tree::Ptr> fresh = recent();
    if (!fresh && fresh.error().kind == ErrorKind::Unauthenticated)
        m_refusal = {Clock::now(), fresh.error()};
    if (fresh || !settings().readsOffline || m_host.isReachable() || log()->commits().empty())
        return fresh;
    LETO_TRY(fetched, m_program.attempt({"rev-parse", "--verify", "--quiet", toQString(log()->tip().copyRef())}));
    return adopt(
        {log()->tip().ref, fetched.succeeded ? fetched.text.substr(0, fetched.text.find('\n')) : log()->tip().commit});
}

Result<Tree::Ptr> Repository::refresh()
{
    const std::scoped_lock lock(m_updating);
    m_asked.reset();
    LETO_TRY(tip, m_host.lookUp());
    if (!tip.commit.empty() && tip.commit != log()->tip().commit) {
        LETO_TRY(kept, m_program.attempt({"rev-parse", "--verify", "--quiet", toQString(tip.copyRef())}));
        if (!kept.text.starts_with(tip.commit))
            LETO_CHECK(m_host.fetch(tip));
    }
    LETO_TRY(fresh, adopt(tip));
    m_asked = Clock::now();
    return std::move(fresh);
}

Result<Tree::Ptr> Repository::advance(const Tip &tip)
{
    const std::scoped_lock lock(m_updating);
    // The feed may have seen it already, and later commits too.
    if (std::ranges::count(log()->commits(), tip.commit, &Commit::id) > 0)
        return tree();
    return adopt(tip);
}

Result<Tree::Ptr> Repository::adopt(const Tip &tip)
{
    const Tree::Ptr last = tree();
    if (tip != log()->tip()) {
        LETO_TRY(extended, CommitLog::extend(m_program, log(), tip));
        m_log = std::move(extended);
    }
    if (last && &last->log() == m_log.get())
        return last;
    const FileEdit *team = m_log->current(TeamFile::Path);
    LETO_TRY(texts, team && team->isText() ? m_program.readBlobs({&team->blob, 1}) : std::vector<std::string>(1));
    // Revisions must rise, also after a forced push or when the team's file gives the files other addresses.
    const std::size_t count = last ? last->log().commits().size() : 0;
    const bool continues = !last
        || (count <= m_log->commits().size() && last->teamText() == texts[0]
            && (count == 0 || m_log->commits()[count - 1].id == last->log().tip().commit));
    const Revision base = !last ? 0 : last->revision() - (continues ? static_cast<Revision>(count) : -1);
    LETO_TRY(fresh, Tree::of(m_log, std::move(texts[0]), {settings().layout, settings().folder}, base));
    {
        const std::scoped_lock lock(m_mutex);
        m_tree = fresh;
    }
    if (last)
        m_onMove();
    return std::move(fresh);
}

Identity Repository::identity()
{
    if (const std::scoped_lock lock(m_mutex); m_identity)
        return *m_identity;
    Identity identity{platform::userName()};
    const std::string variables = m_program.run({"var", "-l"}).value_or("");
    for (std::string_view rest = variables; !rest.empty();) {
        std::string_view value = takePart(rest, '\n');
        const bool isBare = value.find('=') == std::string_view::npos;
        const std::string_view name = takePart(value, '=');
        if (name == "GIT_AUTHOR_IDENT" && !value.starts_with(" <"))
            identity.name = value.substr(0, value.find(" <"));
        else if (name == "commit.gpgsign")
            identity.signsCommits =
                isBare || QStringList{"true", "yes", "on", "1"}.contains(toQString(value), Qt::CaseInsensitive);
    }
    const std::scoped_lock lock(m_mutex);
    return *(m_identity = identity);
}

Result<std::vector<std::string>> Repository::textsOf(std::span<const File *const> files)
{
    std::vector<std::string_view> blobs;
    std::ranges::transform(files, std::back_inserter(blobs), &File::blob);
    return m_program.readBlobs(blobs);
}

foreign::TextHistory Repository::historyOf(const Tree::Ptr &tree, const File &file)
{
    std::vector<Release> releases;
    for (const FileEdit *edit : file.releases) {
        releases.push_back(tree->log().commits()[edit->commit].toRelease());
        releases.back().number = std::ssize(releases);
    }
    return {file.info, std::move(releases), [this, tree, &file](std::span<const std::size_t> indexes) {
                std::vector<std::string_view> blobs;
                for (const std::size_t index : indexes)
                    blobs.push_back(file.releases[index]->blob);
                return m_program.readBlobs(blobs);
            }};
}

} // namespace leto::git

#include "core/client/git/commit_log.h"

#include "core/formats/files.h"
#include "core/model/change/digest.h"

#include <charconv>

namespace leto::git {
namespace {

// Each field of git's output ends in a NUL, which none can hold. These start a commit's first field.
constexpr char OnBranch = '\1';
constexpr char Merged = '\2';
/// Listing this many commits costs about as much as saving a long log.
constexpr std::size_t MostUnsaved = 30;

QStringList logArguments(char mark)
{
    return {"log",
            "-z",
            "--no-show-signature",
            "--no-notes",
            "--no-color",
            "--encoding=UTF-8",
            "--format=%x0" + QString::number(mark) + "%H%x00%P%x00%ct%x00%an%x00%s%x00%(trailers:key="
                + toQString(ChangeTrailer) + ",valueonly,unfold,separator=%x20)"};
}

struct Header {
    Commit commit;
    std::string_view firstParent;
    std::string_view secondParent;
};

Header takeHeader(std::string_view firstField, std::string_view &rest)
{
    std::string_view parents = takePart(rest, '\0');
    const std::string_view time = takePart(rest, '\0');
    std::int64_t seconds = 0;
    std::from_chars(time.data(), time.data() + time.size(), seconds);
    constexpr std::int64_t Year9999 = 253'402'300'799;
    return {{firstField.substr(1), takePart(rest, '\0'), takePart(rest, '\0'), takePart(rest, '\0'),
             Time(std::chrono::seconds(std::clamp<std::int64_t>(seconds, 0, Year9999)))},
            takePart(parents, ' '),
            takePart(parents, ' ')};
}

/// From ":OLD-MODE MODE OLD-BLOB BLOB STATUS" and the path that follows.
FileEdit takeEdit(std::string_view field, std::string_view &rest)
{
    takePart(field, ' ');
    const std::string_view mode = takePart(field, ' ');
    takePart(field, ' ');
    FileEdit edit{takePart(rest, '\0'), takePart(field, ' ')};
    if (mode.starts_with("100"))
        edit.mode = mode == "100755" ? FileMode::Executable : FileMode::Plain;
    else if (mode != "000000")
        edit.mode = mode == "120000" ? FileMode::Link : FileMode::Submodule;
    return edit;
}

/// Visits each commit and each edit of a listing, while `onCommit` returns true.
template<typename OnCommit, typename OnEdit>
bool scanListing(std::string_view rest, OnCommit onCommit, OnEdit onEdit)
{
    while (!rest.empty()) {
        std::string_view field = takePart(rest, '\0');
        field.remove_prefix(field.starts_with('\n') ? 1 : 0);
        if (field.starts_with(':'))
            onEdit(takeEdit(field, rest));
        else if (!field.empty() && !onCommit(field.front(), takeHeader(field, rest)))
            return false;
    }
    return true;
}

/// The commits after `from`, or all, and then the second parent of each merge among them.
Result<std::string> listCommits(Program &program, const std::string &from, const std::string &to)
{
    QStringList arguments = logArguments(OnBranch);
    arguments << "--reverse"
              << "--first-parent"
              << "--diff-merges=first-parent"
              << "--root"
              << "--raw"
              << "--no-renames"
              << "--no-abbrev"
              << "--no-relative"
              << "--ignore-submodules=none"
              << "--ignore-missing" << toQString(to);
    if (!from.empty())
        arguments << u'^' + toQString(from);
    LETO_TRY(listing, program.run(arguments << "--"));
    std::string merged;
    scanListing(
        listing,
        [&](char, const Header &header) {
            if (!header.secondParent.empty())
                merged.append(header.secondParent).push_back('\n');
            return true;
        },
        [](const FileEdit &) {});
    LETO_TRY(parents,
             merged.empty() ? std::string()
                            : program.run(logArguments(Merged) << "--no-walk=unsorted"
                                                               << "--stdin",
                                          merged));
    return std::move(listing.append(parents));
}

QString logFile(const Settings &settings)
{
    return settings.copy + "/leto-log-1-" + toQString(digest(settings.branch));
}

/// Against a file that a crash has cut short.
std::string checksumOf(std::string_view listing)
{
    return std::to_string(std::hash<std::string_view>()(listing));
}

std::string asUtf8(std::string_view bytes)
{
    return findTextFault(bytes) ? QString::fromUtf8(bytes.data(), std::ssize(bytes)).toStdString() : std::string(bytes);
}

} // namespace

std::string trailerOf(const Change &change, const std::string &fingerprint)
{
    return std::string(ChangeTrailer) + ": " + change.id + ' ' + std::string(nameOf(change.origin)) + ' ' + fingerprint;
}

Release Commit::toRelease() const
{
    std::string_view rest = trailer;
    takePart(rest, ' ');
    return {.author = asUtf8(author),
            .time = time,
            .title = asUtf8(title),
            .origin = fromName<Origin>(takePart(rest, ' ')).value_or(Origin::Edit),
            .changeId = std::string(id),
            .fingerprint = asUtf8(takePart(rest, ' ')),
            .releasedBy = mergedBy == author ? "" : asUtf8(mergedBy)};
}

bool CommitLog::append(std::shared_ptr<const std::string> listing, std::size_t start)
{
    std::unordered_multimap<std::string_view, std::size_t> merges;
    const auto onCommit = [&](char mark, Header header) {
        if (mark == Merged) {
            for (auto [merge, end] = merges.equal_range(header.commit.id); merge != end; merge = merges.erase(merge)) {
                Commit &commit = m_commits[merge->second];
                commit.mergedBy = std::exchange(commit.author, header.commit.author);
                if (!header.commit.trailer.empty())
                    std::tie(commit.title, commit.trailer) = std::tie(header.commit.title, header.commit.trailer);
            }
            return true;
        }
        if (mark != OnBranch || header.firstParent != (m_commits.empty() ? "" : m_commits.back().id))
            return false;
        if (!header.secondParent.empty())
            merges.emplace(header.secondParent, m_commits.size());
        // Git has whole seconds. The moment just before a commit must still come after its parent.
        if (!m_commits.empty() && std::chrono::floor<std::chrono::seconds>(m_commits.back().time) == header.commit.time)
            header.commit.time = m_commits.back().time + std::chrono::microseconds(2);
        header.commit.firstEdit = static_cast<std::uint32_t>(m_edits.size());
        m_commits.push_back(header.commit);
        return true;
    };
    const auto onEdit = [this](FileEdit edit) {
        edit.commit = static_cast<std::uint32_t>(m_commits.size() - 1);
        m_files[edit.path].push_back(static_cast<std::uint32_t>(m_edits.size()));
        m_edits.push_back(edit);
    };
    m_listings.emplace_back(std::move(listing), start);
    return scanListing(std::string_view(*m_listings.back().first).substr(start), onCommit, onEdit);
}

CommitLog::Ptr CommitLog::load(const Settings &settings)
{
    const auto bytes = std::make_shared<const std::string>(readFile(logFile(settings)).value_or(""));
    std::string_view rest = *bytes;
    const std::string_view ref = takePart(rest, '\n');
    const std::string_view checksum = takePart(rest, '\n');
    const auto log = std::make_shared<CommitLog>();
    if (checksum != checksumOf(rest) || !log->append(bytes, bytes->size() - rest.size()) || log->m_commits.empty())
        return std::make_shared<CommitLog>();
    log->m_tip = {std::string(ref), std::string(log->m_commits.back().id)};
    log->m_savedCommits = log->m_commits.size();
    return log;
}

void CommitLog::save(const Settings &settings)
{
    std::string listing;
    for (const auto &[text, start] : m_listings)
        listing.append(*text, start);
    // Without it, the next start is only slower.
    std::ignore = writeFile(logFile(settings), m_tip.ref + '\n' + checksumOf(listing) + '\n' + listing);
    m_savedCommits = m_commits.size();
}

Result<CommitLog::Ptr> CommitLog::extend(Program &program, const Ptr &known, const Tip &tip)
{
    auto log = std::make_shared<CommitLog>(*known);
    const auto reaches = [&](const std::string &from) -> Result<bool> {
        LETO_TRY(listing,
                 tip.commit.empty() || tip.commit == from ? std::string() : listCommits(program, from, tip.commit));
        return log->append(std::make_shared<const std::string>(std::move(listing)))
            && tip.commit == (log->m_commits.empty() ? "" : log->m_commits.back().id);
    };
    LETO_TRY(follows, reaches(known->m_tip.commit));
    if (!follows) {
        log = std::make_shared<CommitLog>();
        LETO_TRY(isWhole, reaches({}));
        if (!isWhole)
            return fail(ErrorKind::Unavailable, QObject::tr("Git did not give the whole history of %1. Try again"),
                        tip.name());
    }
    log->m_tip = tip;
    if (log->m_savedCommits == 0 || log->m_commits.size() >= log->m_savedCommits + MostUnsaved)
        log->save(program.settings());
    return log;
}

std::span<const FileEdit> CommitLog::editsOf(std::size_t commit) const
{
    const std::size_t end = commit + 1 < m_commits.size() ? m_commits[commit + 1].firstEdit : m_edits.size();
    return std::span(m_edits).first(end).subspan(m_commits[commit].firstEdit);
}

const FileEdit *CommitLog::current(std::string_view path) const
{
    const auto found = m_files.find(path);
    const FileEdit *last = found == m_files.end() ? nullptr : &m_edits[found->second.back()];
    return last && last->mode != FileMode::Absent ? last : nullptr;
}

std::optional<std::size_t> CommitLog::findChange(std::string_view changeId) const
{
    const auto found = std::ranges::find(m_commits.rbegin(), m_commits.rend(), changeId, &Commit::changeId);
    return found == m_commits.rend() ? std::nullopt : std::optional<std::size_t>(m_commits.rend() - found - 1);
}

} // namespace leto::git

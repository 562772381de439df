#pragma once

#include "core/model/records/proposal.h"

#include <QObject>
#include <QVariantMap>

#include <map>

namespace leto {

class Workspace;

/// Something that the user should hear of.
struct News {
    enum class Subject { Proposal, Proposals, AccessKeys };

    /// One line of plain text.
    QString text;
    Subject subject = Subject::Proposal;
    ProposalId proposal = 0;
    /// It waits for the user's approval. If not, it is about a proposal of their own.
    bool asks = false;
};

/// Watches for what waits for the user's approval, and for what becomes of their own proposals. It tells of each thing
/// once, and of several that come together in one summary.
class ProposalNews : public QObject {
    Q_OBJECT

public:
    /// `told` is what told() gave in the last run.
    ProposalNews(Workspace &workspace, const QVariantMap &told, QObject *parent);

    /// How far the user has been told. It has ids and counts, and nothing that users have written.
    QVariantMap told() const;

signals:
    void arrived(const leto::News &news);

private:
    void look();
    void lookForRequests();
    void lookAtOwn();
    void readClosed(ProposalId id, std::size_t seen);
    void noteOutcome(const Proposal &proposal, std::size_t seen);
    void flush();

    Workspace &m_workspace;
    /// The store and the user that the next two are about.
    QString m_reader;
    /// What has been announced as waiting, while it is open.
    QStringList m_asked;
    /// For each of the user's open proposals, how many of its events have been seen.
    std::map<ProposalId, std::size_t> m_own;
    std::vector<News> m_coming;
    int m_reads = 0;
};

} // namespace leto

#include "app/desktop/transfer/move_in_dialog.h"

#include "app/desktop/connections/connections.h"
#include "app/desktop/connections/probe.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

#include <QComboBox>
#include <QLineEdit>
#include <QtConcurrentRun>

namespace leto {

MoveInDialog::MoveInDialog(Workspace &workspace, Connections &connections, Navigator &navigator, QWidget *parent)
    : FormDialog(tr("Move in from another connection"), tr("Review…"), parent), m_workspace(workspace),
      m_navigator(navigator), m_source(new QComboBox), m_probe(new Probe(this))
{
    m_source->setPlaceholderText(tr("Add one under Connections first"));
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const ConnectionSpec &connection : connections.all()) {
        if (connection.location != workspace.backend().location())
            m_source->addItem(connection.title(), connection.location);
    }
    m_source->setCurrentIndex(m_source->count() - 1);
    addRow("source", tr("From"), m_source);
    const QLineEdit *only = addField("scope", tr("Only"), tr("Everything, or such as shop or */dev"));
    addNote(tr("Each namespace keeps its address. The source stays as it is, and nothing is written until you submit "
               "the review."));
    setAction([this, only, &connections] {
        const Result<Scope> scope = Scope::parse(toUtf8(only->text().trimmed()));
        if (!scope || m_source->currentIndex() < 0)
            return finish(scope ? fail(ErrorKind::Invalid, tr("Choose a connection.")) : Failure(scope.error()));
        const ConnectionSpec source = connections.at(m_source->currentData().toString());
        connections.findToken(source, this,
                              [this, source, scope](const std::string &token) { read(source.options(token), *scope); });
    });
}

MoveInDialog::~MoveInDialog()
{
    m_probe->close();
    m_reading.waitForDone();
}

void MoveInDialog::read(const ConnectOptions &options, const Scope &scope)
{
    const Result<Backend *> source = m_probe->open(options);
    if (!source)
        return finish(Failure(source.error()));
    connect(*source, &Backend::progressed, this, &FormDialog::showProgress);
    const auto compose = [source = *source, target = &m_workspace.backend(), catalog = m_workspace.catalog(), scope] {
        return composeMove(*source, {*target, catalog}, scope);
    };
    whenDone(QtConcurrent::run(&m_reading, compose), this, [this](Result<Move> move) { review(std::move(move)); });
}

void MoveInDialog::review(Result<Move> move)
{
    if (!move)
        return finish(Failure(move.error()));
    if (move->change.sets.empty())
        return finish(fail(ErrorKind::Invalid, tr("The store has all of it already.")));
    if (!isVisible())
        return;
    finish({});
    m_navigator.reviewWithNotes(std::move(move->change), move->notes);
}

} // namespace leto

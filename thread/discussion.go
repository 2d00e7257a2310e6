package thread

import "github.com/samefind/samefind/finding"

// A PullRequest is what a forge says of a pull request at one moment.
type PullRequest struct {
	// ID names the pull request among all that a host serves, and never changes:
	// "github.com/acme/shop#12".
	ID string
	// Head is the ID of its newest commit.
	Head string
	// Base is the commit that its diff starts from: the merge base.
	Base string
	// Target is the commit of the base branch from which policy and baseline are
	// read: its tip where the forge tells, else Base.
	Target string

	Capabilities Capabilities
}

// Capabilities says which optional writes a forge offers. Every forge can open
// a thread on a line, post a comment, and edit its own.
type Capabilities struct {
	Resolve     bool // [Resolve] and [Reopen]
	Reply       bool // [Reply]
	FileThreads bool // [Open] on a file, with no line
	Ranges      bool // [Open] on several lines
	// CountedSuggestions is true if a suggestion replaces only the last line of a
	// range unless its fence counts those above, as "suggestion:-2+0" does on GitLab.
	CountedSuggestions bool
}

// A Commit is one commit of a pull request.
type Commit struct {
	ID      string
	Parents []string
}

// A Discussion is all that has been said on a pull request, by anyone. Each
// list is oldest first, and leaves out drafts and the forge's own notices.
type Discussion struct {
	Threads []Thread
	// Comments are those on the pull request as a whole.
	Comments []Comment
	// Reviews are the bodies of submitted reviews. A forge that has none keeps a
	// [PostReview] among Comments.
	Reviews []Comment
}

// A Thread is a conversation on a line or a file. Where a forge has no replies
// and only groups comments by line, each comment is a Thread of its own, and is
// resolved if its group is.
type Thread struct {
	// ID is whatever the adapter needs to find the thread again.
	ID string
	// URL shows the thread in a browser.
	URL string
	// Place is the file and lines that the thread is on, as they are in Commit. An
	// empty Commit means the head.
	Place  finding.Location
	Commit string
	// Comments are the opening comment and every reply, oldest first.
	Comments []Comment

	Resolved bool
	// ResolvedByOther is true if the forge names who resolved the thread, and it
	// is not our account. False proves nothing: forges often do not say.
	ResolvedByOther bool
	// Resolver is who resolved the thread, if the forge says.
	Resolver Account
	// ResolvedByPush is true if the forge itself resolved the thread because a push
	// changed its lines, in whoever's name.
	ResolvedByPush bool
}

// A Comment is one piece of text on a pull request.
type Comment struct {
	// ID is whatever the adapter needs to edit the comment.
	ID string `json:"id"`
	// Ours is true if the author is the account that we write as. It never
	// depends on the body, which anyone can copy.
	Ours   bool    `json:"ours,omitzero"`
	Author Account `json:"author,omitzero"`
	// Body is the Markdown as it was written, not as it is rendered.
	Body string `json:"body"`
	// ThumbsUp and ThumbsDown count the reactions of accounts other than ours. Only
	// our own comments in threads need them, and not even those on a provider.ReactionForge.
	ThumbsUp   int `json:"thumbs_up,omitzero"`
	ThumbsDown int `json:"thumbs_down,omitzero"`
}

// An Account is a person or a bot on the forge. The zero value is an unknown one.
type Account struct {
	Name string `json:"name"`
	// CanWrite is true only if the forge says that the account may push to the
	// repository that the pull request targets. No other account can dismiss a finding.
	// It need not be set on our own comments.
	CanWrite bool `json:"can_write"`
}

// A Check is a check run or commit status on one commit.
type Check struct {
	// Name is the check's name, or the status's context.
	Name string `json:"name"`
	// ExternalID is the review key, of at most 64 bytes. A commit status has no
	// such field, so its adapter keeps it at the end of the description.
	ExternalID string     `json:"external_id"`
	State      CheckState `json:"state"`
	// Title is one line of plain text, of at most 70 bytes.
	Title string `json:"title"`
}

// CheckState is the result that a [Check] shows.
type CheckState string

// The states of a check. A forge with no state for Errored shows Failed.
const (
	Passed  CheckState = "passed"
	Failed  CheckState = "failed"
	Errored CheckState = "errored" // the review is incomplete
)

package thread

// A Write is one change to a pull request. Its Action says which fields count. Its Body is
// under 60,000 bytes, which every forge takes.
type Write struct {
	Action Action `json:"action"`
	// Thread and Comment are IDs from the [Discussion].
	Thread  string `json:"thread,omitempty"`
	Comment string `json:"comment,omitempty"`
	// Head is the commit that the write is pinned to.
	Head   string `json:"head,omitempty"`
	Anchor Anchor `json:"anchor,omitzero"`
	// EndLine extends the anchor to a range within its hunk, on the new side unless
	// the anchor has no NewLine. It is zero for one line, and without [Capabilities.Ranges].
	EndLine int    `json:"end_line,omitzero"`
	Body    string `json:"body,omitempty"`
	Check   Check  `json:"check,omitzero"`

	// Why says, for people, what the write is for. A forge ignores it.
	Why string `json:"why"`
}

// Action is a kind of [Write].
type Action string

// The actions, each with the fields that it uses.
const (
	Open        Action = "open"         // start a thread: Head, Anchor, EndLine, Body
	Reply       Action = "reply"        // add to a thread: Thread, Body
	Edit        Action = "edit"         // replace a comment in a thread: Thread, Comment, Body
	Resolve     Action = "resolve"      // Thread
	Reopen      Action = "reopen"       // Thread
	PostComment Action = "post-comment" // comment on the pull request as a whole: Body
	EditComment Action = "edit-comment" // replace such a comment: Comment, Body
	PostReview  Action = "post-review"  // submit a review that neither approves nor blocks: Head, Body
	SetCheck    Action = "set-check"    // report a finished check run, else a commit status: Head, Check
)

// An Anchor is the line of a pull request's diff on which a thread opens. An
// added line has only NewLine, a removed line only OldLine, and a context line
// both. With neither, the anchor is the whole file.
type Anchor struct {
	// Path and OldPath are both set, and differ only for a renamed file.
	Path    string `json:"path"`
	OldPath string `json:"old_path"`
	NewLine int    `json:"new_line,omitzero"`
	OldLine int    `json:"old_line,omitzero"`
}

package github

// The GraphQL documents. Threads exist only in GraphQL, and only GraphQL tells
// any token, also that of an app, which comments are its own.
const (
	// discussionQuery reads the next page of each list that has one. GitHub prices a query
	// by the lists that it could open, so it asks for reactions only at a thread's start.
	discussionQuery = `
query Discussion($owner: String!, $repo: String!, $number: Int!,
  $threads: Boolean!, $threadsAfter: String, $comments: Boolean!, $commentsAfter: String, $reviews: Boolean!, $reviewsAfter: String) {
  viewer { login }
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $threadsAfter) @include(if: $threads) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id isResolved resolvedBy { login } path diffSide startLine line originalStartLine originalLine
          comments(first: 100) { ...threadComments }
          opening: comments(first: 10) {
            nodes { fullDatabaseId url originalCommit { oid } reactionGroups { content viewerHasReacted reactors { totalCount } } }
          }
        }
      }
      comments(first: 100, after: $commentsAfter) @include(if: $comments) {
        pageInfo { hasNextPage endCursor }
        nodes { fullDatabaseId viewerDidAuthor author { __typename login } body }
      }
      reviews(first: 100, after: $reviewsAfter) @include(if: $reviews) {
        pageInfo { hasNextPage endCursor }
        nodes { fullDatabaseId viewerDidAuthor author { __typename login } body state }
      }
    }
  }
}` + threadComments

	repliesQuery = `
query Replies($thread: ID!, $after: String) {
  node(id: $thread) { ... on PullRequestReviewThread { comments(first: 100, after: $after) { ...threadComments } } }
}` + threadComments

	threadComments = `
fragment threadComments on PullRequestReviewCommentConnection {
  pageInfo { hasNextPage endCursor }
  nodes { fullDatabaseId viewerDidAuthor author { __typename login } body state }
}`

	resolveMutation = `
mutation Resolve($thread: ID!) { result: resolveReviewThread(input: {threadId: $thread}) { thread { isResolved } } }`

	reopenMutation = `
mutation Reopen($thread: ID!) { result: unresolveReviewThread(input: {threadId: $thread}) { thread { isResolved } } }`
)

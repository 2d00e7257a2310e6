package match

import (
	"path"
	"slices"
	"sync"

	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
)

// A fileWords holds what is said of one file.
type fileWords struct {
	said       []*wording.Wording // by every model's finding, with a pair or not
	olds, news []*subject         // those that are to be weighed
}

// weighWords gives each of the weigher's subjects its profile, and returns a census of
// the findings, which include those that have their pair.
func (w *weigher) weighWords(findings ...[]subject) *wording.Census {
	var files []*fileWords
	byName := map[string]*fileWords{}
	var lastPath string // Subjects come file by file.
	var last *fileWords
	fileOf := func(s *subject) *fileWords {
		if last != nil && s.path == lastPath {
			return last
		}
		name := path.Base(s.path) // A model may misplace its folder.
		if lastPath, last = s.path, byName[name]; last == nil {
			last = new(fileWords)
			files, byName[name] = append(files, last), last
		}
		return last
	}

	all := new(wording.Census)
	var counting sync.WaitGroup
	counting.Go(func() { eachOfModels(findings, func(s *subject) { all.Add(&s.Text) }) })
	defer counting.Wait()
	eachOfModels(findings, func(s *subject) { file := fileOf(s); file.said = append(file.said, &s.Text) })
	for _, s := range w.olds {
		file := fileOf(s)
		file.olds = append(file.olds, s)
	}
	for _, s := range w.news {
		file := fileOf(s)
		file.news = append(file.news, s)
	}

	lexicon := wording.NewLexicon(w.Model.Rarity)
	parallel.Each(len(files), func(i int) {
		var census wording.Census
		for _, text := range files[i].said {
			census.Add(text)
		}
		subjects, crowded := slices.Concat(files[i].olds, files[i].news), len(files[i].olds) > fewSubjects
		parallel.Within(len(subjects), func(j int) {
			subjects[j].profile, subjects[j].crowded = lexicon.Profile(&subjects[j].Text, &census), crowded
		})
	})
	return all
}

func eachOfModels(lists [][]subject, visit func(*subject)) {
	for _, subjects := range lists {
		for i := range subjects {
			if !subjects[i].Deterministic {
				visit(&subjects[i])
			}
		}
	}
}

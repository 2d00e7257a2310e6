package report

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

// checkstyleFormat is Checkstyle's XML, which many other linters write too.
type checkstyleFormat struct{}

func (checkstyleFormat) recognises(start *opening) bool { return start.is('<', "checkstyle") }

func (checkstyleFormat) read(in *input) (finding.Review, error) {
	decoder := newXMLDecoder(in.data)
	var path string
	for depth := 0; in.Err() == nil; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return finding.Review{}, errors.New("the XML is cut off: produce the file again")
		} else if err != nil {
			return finding.Review{}, fmt.Errorf("%w: produce the file again, as UTF-8", err)
		}
		switch element := token.(type) {
		case xml.EndElement:
			if depth--; depth == 0 {
				in.rest = in.data[decoder.InputOffset():]
				return in.lints(""), nil
			}
		case xml.StartElement:
			switch depth++; element.Name.Local {
			case "file":
				path = attribute(element, "name")
			case "exception":
				in.failTool(fmt.Sprintf("the tool failed on %.200q", path))
			case "error":
				if err := addCheckstyleError(in, path, element, int(decoder.InputOffset())); err != nil {
					line, _ := decoder.InputPos()
					return finding.Review{}, fmt.Errorf("line %d: %w", line, err)
				}
			}
		}
	}
	return finding.Review{}, nil
}

func addCheckstyleError(in *input, path string, element xml.StartElement, offset int) error {
	severity := attribute(element, "severity")
	if strings.EqualFold(severity, "ignore") {
		return nil
	}
	f := finding.Finding{Location: finding.Location{Path: path}, RuleID: attribute(element, "source"), Severity: finding.ParseSeverity(severity)}
	f.Line, _ = parseNumber(attribute(element, "line"))
	f.Column, _ = parseNumber(attribute(element, "column"))
	setMessage(&f, cmp.Or(attribute(element, "message"), f.RuleID))
	if err := intake.CheckFinding(&f); err != nil {
		return err
	}
	in.add(f, offset)
	return nil
}

func attribute(element xml.StartElement, name string) string {
	if i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return strings.EqualFold(a.Name.Local, name) }); i >= 0 {
		return element.Attr[i].Value
	}
	return ""
}

// newXMLDecoder reads UTF-8, whatever the declaration says: the bytes are decoded by now.
func newXMLDecoder(data []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

// rootElement returns the name of the first element, or "".
func rootElement(data []byte) string {
	for decoder := newXMLDecoder(data); ; {
		token, err := decoder.RawToken()
		if element, ok := token.(xml.StartElement); ok || err != nil {
			return element.Name.Local
		}
	}
}

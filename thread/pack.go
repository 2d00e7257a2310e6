package thread

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"

	"github.com/samefind/samefind/finding"
)

// Limits on the JSON that a marker's data may expand to.
const (
	maxThreadBytes  = 64 << 10
	maxHistoryBytes = 32 << 20
)

// A packer writes and reads the data of markers, one at a time. It keeps zlib's tables,
// which cost far more to make than a marker does. The zero value works.
type packer struct {
	compressor *zlib.Writer
	expander   io.ReadCloser
}

// pack encodes a value as a marker's data, if its JSON has at most limit bytes.
func (p *packer) pack(value any, limit int) (string, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	if len(plain) > limit {
		return "", errTooLarge(limit)
	}
	var packed bytes.Buffer
	if p.compressor == nil {
		p.compressor = zlib.NewWriter(nil)
	}
	p.compressor.Reset(&packed)
	_, _ = p.compressor.Write(plain) // a buffer does not fail
	_ = p.compressor.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// unpack reverses pack, and stops as soon as the data expands past limit.
func (p *packer) unpack(data string, limit int, value any) error {
	packed, err := base64.RawURLEncoding.DecodeString(data)
	if err != nil {
		return err
	}
	if used, ok := p.expander.(zlib.Resetter); ok {
		err = used.Reset(bytes.NewReader(packed), nil)
	} else {
		p.expander, err = zlib.NewReader(bytes.NewReader(packed))
	}
	if err != nil {
		return err
	}
	plain, err := io.ReadAll(io.LimitReader(p.expander, int64(limit)+1))
	if err != nil {
		return err
	}
	if len(plain) > limit {
		return errTooLarge(limit)
	}
	return json.Unmarshal(plain, value)
}

func errTooLarge(limit int) error {
	return fmt.Errorf("%w: a marker's data holds at most %d KiB", finding.ErrTooLarge, limit>>10)
}

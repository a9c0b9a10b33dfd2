// Package asmgen generates the project's assembly. It is a module of its own,
// and its output is committed, so that users need no generator.
package asmgen

//go:generate go run ./scan -pkg text -out ../base/text/kernels_amd64.s -stubs ../base/text/kernels_amd64.go
//go:generate go run ./octal -pkg kernel -out ../engine/kernel/kernels_amd64.s -stubs ../engine/kernel/kernels_amd64.go

var t=(n,r,o)=>Math.min(Math.max(n,r),o),e=(n,r)=>(n%r+r)%r,m={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};export{t as a,e as b,m as c};
